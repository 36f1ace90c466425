//= link active_admin.css
//= link active_admin.js
