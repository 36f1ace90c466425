# frozen_string_literal: true

RSpec.describe "A page as Markdown" do
  def text_of(html) = internal(:Admin)::Html::PageText.new(html, nil).to_s

  {
    "<h2>Team</h2><p>One<br>two</p>" => "## Team\n\nOne\ntwo",
    "<ul><li>a<ul><li>b</li></ul></li></ul>" => "- a\n  - b",
    "<table><tr><th>A</th><th>B</th></tr><tr><td>1</td><td>x | y</td></tr></table>" => "| A | B |\n| --- | --- |\n| 1 | x \\| y |",
    '<a href="/teams/a (1)">Team</a> <a href="javascript:go()">Go</a>' => "[Team](/teams/a%20%281%29) Go",
    "<p># [not](a link) *at all*</p>" => "\\# \\[not](a link) \\*at all\\*",
    '<p>Seen</p><script>no()</script><p hidden>No</p><input type="hidden" value="no">' => "Seen",
    '<nav>Menu</nav><div id="main_content">Main</div><p>Footer</p>' => "Main",
    '<input type="checkbox" checked><select><option selected>A</option><option>B</option></select>' => "[x] A (choices: A, B)"
  }.each do |html, markdown|
    it("writes #{html}") { expect(text_of(html)).to eq(markdown) }
  end
end
