# frozen_string_literal: true

# Uses the admin as a browser would: with cookies, and with the token that each form carries.
module Browser
  def sign_in(user)
    submit "/admin/login", admin_user: { email: user.email, password: "password" }
  end

  def submit(path, params)
    get path
    token = Nokogiri::HTML5(response.body).at_css("form input[name=authenticity_token]")["value"]
    post path, params: params.merge(authenticity_token: token)
  end
end

RSpec.configure { |config| config.include Browser }
