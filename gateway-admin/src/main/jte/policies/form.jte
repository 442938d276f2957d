@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.policies.Field
@import dev.sluice.admin.console.policies.PolicyForm
@import dev.sluice.admin.console.policies.PolicyPages
@param Frame frame
@param PolicyPages.FormView view
!{PolicyForm form = view.form(); String noun = (view.settings().path("type").asString("") + " " + form.kind().noun()).strip();}
@template.frame.layout(frame = frame, title = view.isNew() ? "New " + noun : view.name(), lead = form.purpose(), above = @`<a href="${form.link().toString()}">← ${Words.sentence(form.section())}</a>`, actions = @`
  @if(view.version() != null)
    @template.frame.confirm(frame = frame, action = form.link("delete", view.name()), label = "Delete", question = "Delete " + view.name() + "?",
        consequence = "It stops applying from the next call.", fields = @`<input type="hidden" name="version" value="${view.version()}">`)
  @endif
`, content = @`
  <div class="card narrow">
    @if(!view.isNew() && view.version() == null)
      <p class="notice">The configuration file declares this, so it is read-only here. Edit the file.</p>
      @template.policies.settings(form = form, settings = view.settings())
    @else
      @template.frame.form(frame = frame, action = view.action(), content = @`
        @if(view.isNew())
          @template.frame.input(frame = frame, name = "name", label = "Name", required = true)
        @else
          <input type="hidden" name="version" value="${frame.value("version", view.version())}">
        @endif
        @for(Field field : form.fields(view.settings()))
          @template.policies.field(frame = frame, field = field, settings = view.settings())
        @endfor
        <div class="actions"><button class="primary">Save</button><a class="button" href="${form.link().toString()}">Cancel</a></div>
      `)
    @endif
  </div>
`)
