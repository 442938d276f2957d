@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.playground.Parameter
@import dev.sluice.admin.console.playground.PlaygroundPages
@import dev.sluice.core.problem.Visible
@param Frame frame
@param PlaygroundPages.View view
<section class="card">
  <div class="heading">
    <h2>${Visible.of(view.name())}</h2>
    <a href="${view.link(!view.asJson()).toString()}">${view.asJson() ? "Use the form" : "Write JSON"}</a>
  </div>
  @if(view.tool().has("description"))<p class="prose quiet">${Visible.of(view.tool().path("description").asString(""))}</p>@endif
  @template.frame.form(frame = frame, action = view.link(view.asJson()), content = @`
    @if(view.asJson())
      @template.frame.textarea(frame = frame, name = "arguments", label = "Arguments", rows = 8, code = true, required = true, value = view.typed().getOrDefault("arguments", "{}"))
    @else
      @for(Parameter one : view.parameters())
        !{String typed = view.typed().getOrDefault(one.field(), ""); String hint = Visible.of(one.description());}
        !{String label = Visible.of(one.name()) + " (" + one.type() + (one.required() ? ")" : ", optional)");}
        @if(!one.options().isEmpty())
          @template.frame.select(frame = frame, name = one.field(), label = label, hint = hint, value = typed, options = one.choices(), labels = one.options())
        @elseif(one.isNumber())
          @template.frame.input(frame = frame, name = one.field(), label = label, hint = hint, value = typed, placeholder = one.fallback(), required = one.required())
        @else
          @template.frame.textarea(frame = frame, name = one.field(), label = label, hint = hint, value = typed, placeholder = one.fallback(), required = one.required(), code = true, rows = view.parameters().size() == 1 ? 5 : 2)
        @endif
      @endfor
    @endif
    <div class="actions">
      <button id="run" class="primary">Run</button>
      <small>A real call, as ${frame.user().name()}. Policies apply, and it is logged.</small>
    </div>
  `)
</section>
