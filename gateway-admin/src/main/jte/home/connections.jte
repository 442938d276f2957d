@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.Link
@import dev.sluice.admin.console.home.HomePages
@import dev.sluice.core.problem.Visible
@import java.util.List
@param Frame frame
@param List<HomePages.Consent> consents
<section>
  <h2>My connections</h2>
  @template.frame.table(columns = List.of("Server", "Status", "User", "Role", ""), rows = @`
    @for(HomePages.Consent consent : consents)
      !{var made = consent.isOverridden() ? null : consent.connection();}
      <tr>
        <td><strong>${consent.server()}</strong></td>
        <td>
          @if(consent.isOverridden())
            <span class="badge good">Set by a manager</span>
          @elseif(made == null)
            <span class="badge warn">Not connected</span>
          @else
            <span class="badge good">Connected</span>
          @endif
        </td>
        <td>${made == null || made.login().user() == null ? "–" : Visible.of(made.login().user())}</td>
        <td>${made == null || made.login().role() == null ? "–" : Visible.of(made.login().role())}</td>
        <td><div class="actions">
          @if(consent.connection() != null)
            @template.frame.confirm(frame = frame, action = Link.to("me", "connections", consent.server(), "disconnect"), label = "Disconnect", style = "small danger",
                question = "Disconnect from " + consent.server() + "?", consequence = "Sluice forgets your login there. You can connect again at any time.")
          @elseif(!consent.isOverridden())
            <a class="button small primary" href="${frame.publicUrl().connect(consent.server(), frame.user().id()).toString()}">Connect</a>
          @endif
        </div></td>
      </tr>
    @endfor
  `)
</section>
