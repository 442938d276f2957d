@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.servers.AuthForm
@import dev.sluice.admin.console.servers.FormPatch
@import java.util.List
@import tools.jackson.databind.JsonNode
@param Frame frame
@param AuthForm form
@param JsonNode settings
<div class="fields credential">
  @template.frame.select(frame = frame, name = "auth.type", label = "Credential", options = form.types(), labels = AuthForm.LABELS, value = AuthForm.typeOf(settings.path("auth")))
  @for(AuthForm.Key key : form.keys())
    !{String saved = FormPatch.shown(settings, key.field()); boolean isKept = key.isSecret() && !saved.isEmpty();}
    !{String hint = isKept ? "Stored. Leave it empty to keep it." : key.hint();}
    <div data-for="${key.types()}">
      @if(key.input() == AuthForm.Input.SECRET_LINES)
        @template.frame.labelled(frame = frame, name = key.field(), label = key.label(), hint = hint, control = @`
          <textarea id="f-${key.field()}" name="${key.field()}" rows="4" class="mono" autocomplete="off" spellcheck="false" aria-describedby="n-${key.field()}"></textarea>
        `)
      @else
        @template.frame.input(frame = frame, name = key.field(), label = key.label(), hint = hint, type = key.isSecret() ? "password" : "text", value = saved)
      @endif
      @if(isKept && List.of("client_secret", "passphrase").contains(key.name()))
        @template.frame.checkbox(frame = frame, name = "remove:" + key.field(), label = "Do without it")
      @endif
    </div>
  @endfor
</div>
