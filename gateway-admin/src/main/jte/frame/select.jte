@import dev.sluice.admin.console.Frame
@import java.util.List
@import java.util.Map
@param Frame frame
@param String name
@param String label
@param List<String> options
@param String value = ""
@param Map<String, String> labels = java.util.Map.of()
@param String hint = ""
<%-- An option without a label shows its value. --%>
@template.frame.labelled(frame = frame, name = name, label = label, hint = hint, control = @`
  <select id="f-${name}" name="${name}" aria-describedby="n-${name}" aria-invalid="${frame.error(name).isEmpty() ? null : "true"}">
    @for(String option : options)
      @if(option.isEmpty())
        <option value="">${labels.getOrDefault("", "")}</option>
      @else
        <option value="${option}" selected="${option.equals(frame.value(name, value))}">${labels.getOrDefault(option, option)}</option>
      @endif
    @endfor
    <%-- A stored value may be spelled another way. Left out, it would give way to the first option. --%>
    @if(!value.isEmpty() && !options.contains(value))
      <option value="${value}" selected="${value.equals(frame.value(name, value))}">${value}</option>
    @endif
  </select>
`)
