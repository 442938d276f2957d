@import dev.sluice.admin.console.Words
@import java.time.Instant
@param Instant at
<time datetime="${at.toString()}" title="${Words.exact(at)}">${Words.relative(at)}</time>
