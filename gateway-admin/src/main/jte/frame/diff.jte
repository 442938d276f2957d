@import java.util.List
@param List<String> lines
<%-- The hunks of a unified diff. Needs usage.css. --%>
<div class="change mono">
  @for(String line : lines)
    @if(line.startsWith("+"))<ins>${line}</ins>@elseif(line.startsWith("-"))<del>${line}</del>@elseif(line.startsWith(" "))<span>${line}</span>@else<hr>@endif
  @endfor
</div>
