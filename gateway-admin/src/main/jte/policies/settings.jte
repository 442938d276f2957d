@import dev.sluice.admin.console.policies.Field
@import dev.sluice.admin.console.policies.PolicyForm
@import tools.jackson.databind.JsonNode
@param PolicyForm form
@param JsonNode settings
<dl class="facts">
  @if(form.isChannel())
    <dt>Type</dt><dd>${settings.path("type").asString("")}</dd>
  @endif
  @for(Field field : form.fields(settings))
    @if(!field.shown(settings).isEmpty())
      <dt>${field.label()}</dt><dd class="${field.type() == Field.Type.CODE || field.type() == Field.Type.PATTERNS ? "mono" : null}">${field.shown(settings)}</dd>
    @endif
  @endfor
</dl>
