@import dev.sluice.admin.console.tools.ToolPages
@import dev.sluice.admin.tools.ToolFlag
@import dev.sluice.core.catalog.Hints
@param ToolPages.Row row
@if(row.hints().isPresent())
  !{Hints hints = row.hints().get();}
  <span class="badge ${hints.readOnly() ? "good" : ""}">${hints.readOnly() ? "Read-only" : hints.destructive() ? "Destructive" : "Writes"}</span>
@endif
@for(ToolFlag flag : row.listed().flags())
  <a class="badge warn" href="${row.link().toString()}">${flag.kind() == ToolFlag.Kind.CHANGED ? "Changed: review" : flag.kind() == ToolFlag.Kind.MISSING ? "Not listed upstream" : "Needs an alias"}</a>
@endfor
