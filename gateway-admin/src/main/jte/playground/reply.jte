@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.playground.Reply
@import dev.sluice.core.problem.Visible
@param Reply reply
<section id="reply" class="card" tabindex="-1" autofocus aria-label="Result">
  <div class="heading"><h2>Result</h2><span class="badge ${reply.tone()}">${reply.verdict()}</span></div>
  @for(Reply.Table table : reply.tables())
    <div class="result-set" tabindex="0" role="region" aria-label="Rows">
      <table>
        <thead><tr>@for(Reply.Column column : table.columns())<th scope="col">${Visible.of(column.name())} <small>${column.type()}</small></th>@endfor</tr></thead>
        <tbody>
          @for(var row : table.rows())
            <tr>@for(var cell : row)<td class="${cell.isEmpty() ? "null" : null}">${Visible.of(cell.orElse("NULL"))}</td>@endfor</tr>
          @endfor
        </tbody>
      </table>
    </div>
    <small>${table.rows().size() < table.total() ? "The first " + table.rows().size() + " of " : ""}${Words.count(table.total(), "row")}, with values as Snowflake sends them.</small>
  @endfor
  @if(!reply.text().isEmpty())<pre>${Visible.of(reply.text())}</pre>@endif
  @if(!reply.approvalId().isEmpty())
    <div class="actions"><a class="button" href="${Link.to("approvals", reply.approvalId()).toString()}">See the request</a></div>
  @endif
  <details open="${reply.text().isEmpty() && reply.tables().isEmpty()}">
    <summary>Raw JSON</summary>
    @template.frame.copy(text = reply.raw())
  </details>
</section>
