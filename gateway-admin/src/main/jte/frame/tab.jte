@import dev.sluice.admin.console.Link
@param Link to
@param String label
@param boolean current
<%-- One of the links in a <nav class="tabs">. --%>
<a href="${to.toString()}" aria-current="${current ? "page" : null}">${label}</a>
