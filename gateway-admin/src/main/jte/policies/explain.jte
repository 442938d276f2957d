@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.policies.ExplainPage
@import dev.sluice.core.call.Rehearsal
@import dev.sluice.core.problem.Visible
@import java.util.List
@import java.util.Map
@param Frame frame
@param ExplainPage.View view
!{List<String> tones = List.of("good", "warn", "bad"); Map<String, String> typed = view.typed();}
@template.frame.layout(frame = frame, title = "Policies", content = @`
  @if(frame.may().isAdmin())
    @template.policies.tabs(current = "")
  @endif
  <div class="columns">
    <section class="card">
      <h2>What would happen to this call?</h2>
      <p class="quiet">Nothing runs, nothing is logged or used up, and Snowflake is not asked for an estimate.</p>
      @template.frame.form(frame = frame, action = ExplainPage.HERE, content = @`
        @template.frame.input(frame = frame, name = "user", label = "User", value = typed.getOrDefault("user", frame.user().name()), required = true)
        <div class="row">
          @template.frame.select(frame = frame, name = "server", label = "Server", options = view.servers(), value = typed.getOrDefault("server", ""))
          @template.frame.input(frame = frame, name = "tool", label = "Tool", value = typed.getOrDefault("tool", ""), placeholder = "run_sql", required = true)
        </div>
        @template.frame.textarea(frame = frame, name = "arguments", label = "Arguments", value = typed.getOrDefault("arguments", ""), hint = "A JSON object.", rows = 5, code = true)
        <div class="actions"><button class="primary">Try it</button></div>
      `)
    </section>
    @if(view.report() != null)
      !{int verdict = view.report().verdict().ordinal();}
      <section class="card">
        <h2 class="notice ${tones.get(verdict)}" role="status">${List.of("It would run.", "It would wait for an approver.", "It would be refused.").get(verdict)}</h2>
        <dl class="facts">
          @for(Rehearsal.Step step : view.report().steps())
            <dt>${Words.sentence(step.stage())}</dt>
            <dd>
              <span class="badge ${tones.get(step.verdict().ordinal())}">${Words.label(step.verdict())}</span>
              @for(String finding : step.findings())
                <p><small>${Visible.of(finding)}</small></p>
              @endfor
            </dd>
          @endfor
        </dl>
      </section>
    @endif
  </div>
`)
