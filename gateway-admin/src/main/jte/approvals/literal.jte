@import dev.sluice.admin.console.approvals.Literal
@param Literal text
<div class="literal" translate="no">
  @for(Literal.Line line : text.lines())
    <div data-line="${line.number()}">@for(Literal.Piece piece : line.pieces())@if(piece.isMark())<mark>${piece.text()}</mark>@else${piece.text()}@endif@endfor</div>
  @endfor
</div>
