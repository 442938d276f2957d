@import dev.sluice.admin.console.Frame
@param Frame frame
@param String next
<%-- `next` is a Slice's cursor, or null. --%>
@if(next != null || frame.here().query().containsKey("cursor"))
  <nav class="actions paging" aria-label="Pages">
    @if(frame.here().query().containsKey("cursor"))
      <a class="button" href="${frame.here().with("cursor", null).toString()}">First page</a>
    @endif
    @if(next != null)
      <a class="button" rel="next" href="${frame.here().with("cursor", next).toString()}">Next page</a>
    @endif
  </nav>
@endif
