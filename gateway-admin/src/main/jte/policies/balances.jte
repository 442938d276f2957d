@import dev.sluice.admin.console.Frame
@import dev.sluice.admin.console.metrics.Amounts
@import dev.sluice.admin.console.policies.BalancesPage
@import dev.sluice.admin.snowflake.SnowflakeService
@import dev.sluice.policy.budget.Balance
@import dev.sluice.policy.budget.Balances
@import java.util.List
@param Frame frame
@param BalancesPage.View view
@template.frame.layout(frame = frame, title = "Policies", content = @`
  @template.policies.tabs(current = "balances")
  @if(view.budgets().isEmpty())
    @template.frame.empty(title = "Nothing is spent", next = "A balance shows here once a call counts against a budget. Add one under Budgets.")
  @else
    <p class="quiet">Budgets count estimates. Actual figures come hours later, from servers that have a reporting account.</p>
    @template.frame.table(columns = List.of("Budget", "For", "#Used", "#Left", "#Actual scan", "#Actual credits", "Resets"), rows = @`
      @for(Balance balance : view.balances().keySet())
        !{SnowflakeService.Settled actual = view.balances().get(balance);}
        <tr>
          <td>${balance.budget().name()}</td>
          <td>${Balances.whose(balance)}</td>
          <td class="number">${balance.budget().measure().describe(balance.used())}</td>
          <td class="number">${balance.budget().measure().describe(balance.left())}</td>
          <td class="number">${Amounts.bytes(actual.bytes())}</td>
          <td class="number">${Amounts.credits(actual.credits().doubleValue())}</td>
          <td>@template.frame.time(at = balance.period().end().toInstant())</td>
        </tr>
      @endfor
    `)
    @template.frame.paging(frame = frame, next = view.next())
    <section class="card">
      <h2>Top up until the next reset</h2>
      @template.frame.form(frame = frame, action = BalancesPage.HERE, content = @`
        <div class="row">
          @template.frame.select(frame = frame, name = "budget", label = "Budget", options = view.budgets())
          @template.frame.input(frame = frame, name = "for", label = "For", placeholder = "As in the table", required = true)
          @template.frame.input(frame = frame, name = "amount", label = "Amount", placeholder = "1TB, or credits", required = true)
        </div>
        <div class="actions"><button class="primary">Top up</button></div>
      `)
    </section>
  @endif
`)
