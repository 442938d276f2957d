@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.usage.Figures
@import dev.sluice.core.config.Values
@import dev.sluice.core.log.Outcome
@import java.util.List
@param Figures total
@param Link calls
<div class="pairs">
  @for(Figures.Kind kind : List.of(Figures.Kind.FAILED, Figures.Kind.STOPPED))
    !{boolean failed = kind == Figures.Kind.FAILED;}
    <section>
      <h2>${failed ? "What failed" : "What was stopped"}</h2>
      @if(total.calls(kind) == 0)
        <p class="card quiet">Nothing in this range.</p>
      @else
        @template.frame.table(columns = List.of("Outcome", "#Calls", failed ? "#Rate" : "#Not scanned"), rows = @`
          @for(Outcome outcome : total.outcomes(kind))
            <tr>
              <td><a href="${calls.with("outcome", Values.label(outcome)).toString()}">${Words.label(outcome)}</a></td>
              <td class="number">${Amounts.count(total.calls(outcome))}</td>
              <td class="number">${failed ? Amounts.share(total.calls(outcome), total.calls()) : Amounts.bytes(total.unscanned(outcome))}</td>
            </tr>
          @endfor
        `)
      @endif
    </section>
  @endfor
</div>
