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

  def html = Nokogiri::HTML5(response.body)

  def page_text = html.at_css("body").tap { |body| body.css("style, script").remove }.xpath(".//text()").map(&:text).join(" ").squish

  # As it reads on the screen: with no space around a link or a value, and without what is folded away.
  def read(node)
    copy = node.dup
    copy.css("style, script, details:not([open]) > :not(summary)").remove
    copy.css("p, li, dt, dd, summary, div, form").each { |block| block.add_child(" ") && block.add_previous_sibling(" ") }
    copy.text.squish
  end

  def shown = read(html.at_css(".mcp-page"))

  def buttons = html.css(".mcp-page form.mcp-button button").map(&:text)

  def follow(label) = get(html.css(".mcp-page a").find { |link| link.text.strip == label }["href"])

  # The MCP page's activity list.
  def entries(**filters) = get("/admin/mcp", params: filters) && html.css("#calls .mcp-list > li").map { |entry| read(entry) }

  # Submits the form of a button on the current page, with its hidden fields.
  def press(label, params = {})
    form = html.at_css("form:has([type=submit][value='#{label}'])") || html.at_xpath("//form[.//button[.='#{label}']]")
    hidden = form.css("input[type=hidden]:not([name$='[]'])").to_h { |input| [input["name"], input["value"]] }
    post form["action"], params: hidden.merge(params.stringify_keys).compact
    follow_redirect! if response.redirect?
  end
end

RSpec.configure { |config| config.include Browser }
