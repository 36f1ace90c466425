//= require active_admin/base
