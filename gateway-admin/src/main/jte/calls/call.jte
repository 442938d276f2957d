@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.calls.CallPages
@import dev.sluice.admin.console.metrics.CallWords
@import dev.sluice.core.log.LoggedCall
@import dev.sluice.core.problem.Visible
@import java.util.Map
@param Frame frame
@param LoggedCall view
!{String sql = CallWords.sql(view).orElse("");}
@template.frame.layout(frame = frame, title = view.entry().server() + " / " + Visible.of(view.entry().tool()), above = @`<a href="/calls">← Calls</a>`, actions = @`@template.calls.outcome(call = view)`, content = @`
  @if(view.ending().detail() != null)
    <p class="notice ${CallWords.tone(view.ending().outcome())}">${Visible.of(view.ending().detail())}</p>
  @endif
  <div class="with-aside">
    <section class="card">
      @if(!sql.isEmpty())
        <h2>SQL</h2>
        <pre>${Visible.of(sql)}</pre>
      @endif
      <h2>Arguments</h2>
      <pre>${Visible.of(view.entry().arguments())}</pre>
      @for(String note : view.ending().notes())
        <p class="notice">${Visible.of(note)}</p>
      @endfor
    </section>
    <section class="card">
      <dl class="facts">
        @for(Map.Entry<String, String> fact : CallPages.facts(view).entrySet())
          <dt>${fact.getKey()}</dt><dd>${fact.getValue()}</dd>
        @endfor
      </dl>
      @if(view.entry().facts().parentId() != null)
        <a href="${CallWords.link(view.entry().facts().parentId()).toString()}">The call that led to this one</a>
      @endif
    </section>
  </div>
`)
