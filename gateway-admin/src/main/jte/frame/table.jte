@import gg.jte.Content
@import java.util.List
@param List<String> columns
@param Content rows
<%-- On a phone each row becomes a card. A column whose title starts with # holds numbers, as do cells of class `number`. --%>
<div class="table">
  <table>
    <thead>
      <tr>
        @for(String column : columns)
          <th scope="col" class="${column.startsWith("#") ? "number" : null}">${column.replaceFirst("^#", "")}</th>
        @endfor
      </tr>
    </thead>
    <tbody>${rows}</tbody>
  </table>
</div>
