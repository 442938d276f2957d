@import gg.jte.Content
@param String title
@param String next
@param Content action = null
<div class="empty">
  <h3>${title}</h3>
  <p>${next}</p>
  ${action}
</div>
