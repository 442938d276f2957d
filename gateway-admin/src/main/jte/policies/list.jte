@import dev.sluice.admin.config.Entry
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.policies.PolicyForm
@import dev.sluice.admin.console.policies.PolicyPages
@import dev.sluice.core.notice.ChannelChecks
@param Frame frame
@param PolicyPages.ListView view
!{PolicyForm form = view.form();}
@template.frame.layout(frame = frame, title = "Policies", content = @`
  @template.policies.tabs(current = form.section())
  <div class="heading">
    <p class="quiet">${form.purpose()}</p>
    <div class="actions">
      @for(String type : form.types())
        <a class="button" href="${form.link("new").with("type", type).toString()}">Add ${type}</a>
      @endfor
      @if(!form.isChannel())
        <a class="button primary" href="${form.link("new").toString()}">New ${form.kind().noun()}</a>
      @endif
    </div>
  </div>
  @if(view.entries().items().isEmpty())
    @template.frame.empty(title = "None yet", next = "Add one here, or under “" + form.section() + "” in the configuration file.")
  @endif
  <div class="columns">
    @for(Entry entry : view.entries().items())
      !{ChannelChecks.Status status = view.statuses().get(entry.name());}
      <section class="card">
        <div class="heading">
          <h2>${entry.name()}</h2>
          <div class="actions">
            @if(form.isChannel())
              @template.frame.form(frame = frame, action = form.link("test", entry.name()), style = "inline", content = @`<button class="small">Send test</button>`)
            @endif
            @if(entry.version() == null)
              <span class="badge">Read-only: in the file</span>
            @else
              <a class="button small" href="${form.link("edit", entry.name()).toString()}" aria-label="Edit ${entry.name()}">Edit</a>
            @endif
          </div>
        </div>
        @template.policies.settings(form = form, settings = entry.settings())
        @if(status != null && status.lastError() != null)
          <p class="notice bad">${Words.count(status.pending(), "message")} waiting. ${status.lastError()}</p>
        @endif
      </section>
    @endfor
  </div>
  @template.frame.paging(frame = frame, next = view.entries().next())
`)
