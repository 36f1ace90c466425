# frozen_string_literal: true

RSpec.describe "A reader that masks only some records" do
  with_tables { create_table(:accounts) { |t| t.string(:type, :number, :tier) && t.boolean(:restricted) } }

  def number_or_refusal = [aggregate("Account", group_by: %w[number]), query("Account")]

  { true => "invalid_arguments", false => nil }.each do |masks, code|
    it "#{masks ? "is not" : "is otherwise"} taken for an enum by its inclusion list" do
      model("Account") do
        validates :tier, inclusion: { in: %w[gold tin] }
        define_method(:tier) { masks && restricted? ? "withheld" : super() }
      end
      register_on(Account)
      Account.insert_all!([{ tier: "gold", restricted: true }])

      expect([query("Account", q: { tier_eq: "gold" }), aggregate("Account", group_by: %w[tier])].pluck("code")).to all(eq(code))
    end
  end

  it "is honoured where a callback extends the record with it" do
    masking = Module.new { define_method(:number) { "****#{super()[-4..]}" } }
    model("Account") { after_find { extend(masking) } }
    register_on(Account)
    Account.create!(number: "4111222233334444")

    expect(number_or_refusal).to match([fail_with(:invalid_arguments), include("records" => [include("number" => "****4444")])])
  end

  it "is honoured in a subclass that is not loaded yet" do
    model("Account")
    file = Tempfile.new(%w[gold .rb]).tap { |one| one.write("class GoldAccount < Account; def number = super[-4..]; end") && one.close }
    Object.autoload(:GoldAccount, file.path)
    undo << -> { Object.send(:remove_const, :GoldAccount) && file.unlink }
    Account.insert_all!([{ type: "GoldAccount", number: "4111222233334444" }])
    register_on(Account)

    expect(number_or_refusal).to match([fail_with(:invalid_arguments), include("records" => [include("number" => "4444")])])
  end
end
