@param String label
@param String value
@param String note
<div class="card"><small>${label}</small><strong>${value}</strong><small>${note}</small></div>
