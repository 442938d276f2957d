@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.policies.Field
@import java.util.Map
@import tools.jackson.databind.JsonNode
@param Frame frame
@param Field field
@param JsonNode settings
!{String value = field.shown(settings);}
@if(field.type() == Field.Type.CHOICE)
  @template.frame.select(frame = frame, name = field.key(), label = field.label(), hint = field.hint(), value = value, labels = Map.of("", "Default"),
      options = field.options())
@elseif(field.type() == Field.Type.CODE || field.type() == Field.Type.PATTERNS)
  @template.frame.textarea(frame = frame, name = field.key(), label = field.label(), hint = field.hint(), value = value, code = true)
@elseif(field.type() == Field.Type.SECRET)
  @template.frame.input(frame = frame, name = field.key(), label = field.label(), type = "password",
      hint = settings.has(field.key()) ? "One is stored. Leave this empty to keep it." : (field.hint() + " Stored encrypted, and never shown again.").strip())
  @if(settings.has(field.key()))
    @template.frame.checkbox(frame = frame, name = "remove:" + field.key(), label = "Remove the stored one")
  @endif
@else
  @template.frame.input(frame = frame, name = field.key(), label = field.label(), hint = field.hint(), value = value)
@endif
