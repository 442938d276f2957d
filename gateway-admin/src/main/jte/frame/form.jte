@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import gg.jte.Content
@param Frame frame
@param Link action
@param Content content
@param String style = "fields"
<%-- Every POST goes through this. The style is `fields` (a column), `filters` (a row) or `inline`. --%>
<form method="post" action="${action.toString()}" class="${style}">
  <input type="hidden" name="csrf" value="${frame.csrf()}">
  ${content}
</form>
