@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.calls.ActivityPages
@import dev.sluice.core.activity.ActivityLog
@import dev.sluice.core.problem.Visible
@import java.util.List
@param Frame frame
@param ActivityPages.EntryView view
!{ActivityLog.Entry entry = view.entry();}
@template.frame.layout(frame = frame, title = entry.activity().action(), lead = Visible.of(entry.activity().subject()), above = @`<a href="/activity">← Activity</a>`, assets = List.of("usage.css"), content = @`
  <div class="with-aside">
    <section class="card">
      <h2>Before and after</h2>
      @if(view.diff().isEmpty())
        <p class="quiet">This entry records no difference in settings.</p>
      @else
        @template.frame.diff(lines = view.diff())
      @endif
    </section>
    <dl class="card facts">
      <dt>Time</dt><dd>${Words.exact(entry.at())}</dd>
      <dt>Who</dt><dd>${entry.actor().name()}</dd>
      <dt>Via</dt><dd>${Visible.of(entry.actor().via())}</dd>
    </dl>
  </div>
`)
