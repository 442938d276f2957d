@import dev.sluice.admin.console.Words
@import dev.sluice.admin.console.policies.BalancesPage
@import dev.sluice.admin.console.policies.ExplainPage
@import dev.sluice.admin.console.policies.PolicyForm
@param String current
<nav class="tabs" aria-label="Policies">
  @for(PolicyForm form : PolicyForm.all())
    @template.frame.tab(to = form.link(), label = Words.sentence(form.section()), current = form.section().equals(current))
  @endfor
  @template.frame.tab(to = BalancesPage.HERE, label = "Balances", current = current.equals("balances"))
  @template.frame.tab(to = ExplainPage.HERE, label = "Try a call", current = current.isEmpty())
</nav>
