# frozen_string_literal: true

RSpec.describe "A form's markup" do
  def form(inputs) = internal(:Admin)::Html::FormMarkup.all_in(%(<form action="/posts?a=1" method="post">#{inputs}</form>), []).sole

  def input(html) = form(html).tree.fetch("post").values.sole

  it "has the verb, the path and the query that it is sent with" do
    expect(form('<input type="hidden" name="_method" value="patch">')).to have_attributes(verb: "patch", path: "/posts",
                                                                                          query: { "a" => "1" })
  end

  {
    '<input type="hidden" name="post[a]" value="0"><input type="checkbox" name="post[a]" value="1">' => [:checkbox, { "a" => "0" }],
    '<select name="post[a]"><option disabled>x</option><option>y</option></select>' => [:choice, { "a" => "y" }],
    '<select name="post[a][]" multiple><option selected>x</option><option>y</option></select>' => [:choice, { "a" => %w[x] }],
    %(<textarea name="post[a]">\nx\ny</textarea>) => [:text, { "a" => "x\r\ny" }],
    '<fieldset disabled><input name="post[a]" value="x"></fieldset>' => [:text, {}]
  }.each do |html, (kind, sent)|
    it("sends what a browser would for #{html}") { expect(input(html)).to have_attributes(kind:, rendered: sent) }
  end

  it "joins the parts of a date" do
    parts = { 1 => 2030, 2 => 3, 3 => 4 }.map do |part, value|
      %(<select name="post[on(#{part}i)]"><option selected>#{value}</option></select>)
    end

    expect(input(parts.join)).to have_attributes(kind: :parts, family: :date, value: "2030-03-04")
  end

  it "locks what a person could not change" do
    inputs = ['<input name="post[a]" readonly>', '<p style="display: none"><input name="post[a]"></p>', '<input name="post[a]">']

    expect(inputs.map { |html| input(html).lock }).to match([/disabled/, /hidden/, nil])
  end
end
