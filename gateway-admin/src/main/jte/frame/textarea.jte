@import dev.sluice.admin.console.Frame
@param Frame frame
@param String name
@param String label
@param String value = ""
@param String hint = ""
@param String placeholder = ""
@param int rows = 3
@param boolean code = false
@param boolean required = false
@template.frame.labelled(frame = frame, name = name, label = label, hint = hint, control = @`
  <textarea id="f-${name}" name="${name}" rows="${rows}" class="${code ? "mono" : null}" placeholder="${placeholder}" required="${required}" spellcheck="${code ? "false" : null}"
            aria-describedby="n-${name}" aria-invalid="${frame.error(name).isEmpty() ? null : "true"}">${frame.value(name, value)}</textarea>
`)
