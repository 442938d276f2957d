@import dev.sluice.admin.console.Frame
@param Frame frame
@param String name
@param String label
@param String value = ""
@param String hint = ""
@param String placeholder = ""
@param String type = "text"
@param boolean required = false
<%-- A password is the one thing that a refused form does not send back. --%>
@template.frame.labelled(frame = frame, name = name, label = label, hint = hint, control = @`
  <input id="f-${name}" name="${name}" type="${type}" value="${type.equals("password") ? "" : frame.value(name, value)}"
         placeholder="${placeholder}" required="${required}" autocomplete="${type.equals("password") ? "new-password" : "off"}" autocapitalize="off" spellcheck="false"
         aria-describedby="n-${name}" aria-invalid="${frame.error(name).isEmpty() ? null : "true"}">
`)
