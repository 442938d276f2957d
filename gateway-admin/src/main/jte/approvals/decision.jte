@import dev.sluice.admin.approvals.ApprovalService.Action
@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.approvals.ApprovalPages
@import dev.sluice.admin.console.approvals.Argument
@import dev.sluice.core.call.Hold
@import dev.sluice.core.config.Values
@import dev.sluice.core.problem.Visible
@import dev.sluice.policy.approval.Case
@import dev.sluice.policy.approval.StoredRequest
@import java.util.List
@param Frame frame
@param ApprovalPages.Decision view
!{StoredRequest stored = view.request().stored();}
!{Case details = view.request().details();}
!{boolean pending = view.request().state() == StoredRequest.State.PENDING;}
@template.frame.layout(frame = frame, title = stored.server() + " / " + Visible.of(stored.tool()), lead = "Requested by " + stored.requester().name(), assets = List.of("personal.css"),
    above = @`<a href="/approvals">← Approvals</a>`, actions = @`@template.approvals.state(state = view.request().state())`, content = @`
  <div class="decision">
    <section class="card">
      <h2>Why it ${pending ? "is" : "was"} held</h2>
      <ul class="reasons">
        @for(Hold hold : details.holds())
          <li>${Words.sentence(Visible.of(hold.reason()))}</li>
        @endfor
      </ul>
      @if(view.arguments() == null)
        <h2>Summary of the arguments</h2>
        <pre>${Visible.of(details.summary())}</pre>
        <small>Only the requester and the approvers see the arguments whole.</small>
      @elseif(view.arguments().isEmpty())
        <p class="quiet">The call has no arguments.</p>
      @else
        @if(view.arguments().stream().anyMatch(argument -> argument.value().hasMarks()))
          <p class="notice warn">This call holds invisible characters or long runs of blank space. Each is marked below.</p>
        @endif
        @for(Argument argument : view.arguments())
          <h2 class="argument">${argument.name()} <small>${argument.kind().name()} · ${Words.count(argument.value().lineCount(), "line")}</small></h2>
          @template.approvals.literal(text = argument.value())
        @endfor
      @endif
    </section>
    <section class="card about" aria-label="About the call">
      @template.approvals.facts(request = view.request(), opensCalls = frame.may().manages(view.request().stored().server()) || frame.user().id().equals(view.request().stored().requester().id()))
    </section>
    <section class="card">
      <h2>${pending ? "Approving allows" : "What was asked for"}</h2>
      <p class="notice ${details.terms().anyArguments() ? "warn" : ""}"><strong>${Words.sentence(details.terms().describe())}</strong>, to this tool, by ${stored.requester().name()} alone.</p>
      @if(pending && !view.objection().isEmpty())
        <p class="quiet">${view.objection()}</p>
      @endif
      @if(!view.offered().isEmpty())
        @template.frame.form(frame = frame, action = Link.to("approvals", stored.id()), content = @`
          @template.frame.textarea(frame = frame, name = "reason", label = "Reason", rows = 2, hint = "Optional. The requester's agent reads the reason for a denial.")
          <div class="actions verdict">
            @for(Action action : view.offered())
              <button name="decision" value="${Values.label(action)}" class="${action == Action.APPROVE ? "primary" : "danger"}">${Words.label(action)}</button>
            @endfor
          </div>
        `)
      @endif
    </section>
  </div>
`)
