@import dev.sluice.admin.console.Words
@import dev.sluice.auth.user.Profile
@param Profile profile
<span class="badge ${profile.objection().isEmpty() ? "good" : "bad"}">${Words.label(profile.state())}</span>
