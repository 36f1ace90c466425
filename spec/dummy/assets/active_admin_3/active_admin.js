//= require active_admin/base
//= require trix
