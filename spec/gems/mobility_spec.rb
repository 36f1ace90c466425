# frozen_string_literal: true

Mobility.configure do
  plugins do
    backend :table
    active_record
    reader
    writer
    backend_reader
    cache
    dirty
    presence
    locale_accessors %i[en fr]
  end
end

RSpec.describe "Mobility" do
  with_tables do
    # `title` is left over from before it was translated.
    create_table(:articles) { |t| [t.string(:code, :title), t.timestamps] }
    create_table(:article_translations) { |t| [t.references(:article), t.string(:locale, :title, :summary), t.timestamps] }
  end

  let(:article) do
    Article.create!(code: "a1", title: "Fresh", title_fr: "Frais", summary: "Short").tap { Article.update_all("title = 'Stale'") }.reload
  end

  before { model("Article") { extend(Mobility).translates(:title, :summary) } }

  def article_form(*names)
    register_on(Article) do
      permit_params(*names)
      form { |f| f.inputs { names.each { |name| f.input name } } }
    end
  end

  context "with inputs for the current locale" do
    before { article_form(:code, :title, :summary) }

    it "keeps the translations through an unrelated edit" do
      expect(expect_parity(article, { code: "a2" })["changes"].keys).to contain_exactly("code", "updated_at")
      expect(article.reload).to have_attributes(code: "a2", title: "Fresh", title_fr: "Frais", summary: "Short")
    end

    it "reads the translation, not the old column" do
      expect(fields("Article", id: article.id))
        .to include("title" => include("current" => "Fresh"), "summary" => include("current" => "Short"))
      expect(show("Article", id: article.id)["record"]).to include("title" => "Fresh")
      expect(queried("Article", :title)).to eq(%w[Fresh])
    end

    { title: "Fresh", summary: "Short" }.each do |name, old|
      it "writes and reports #{name}, even as the text of the old column" do
        expect(expect_parity(article, { name => "Stale" }))
          .to include("updated" => [name.to_s], "changes" => include(name.to_s => [old, "Stale"]))
        expect(article.reload.public_send(name)).to eq("Stale")
      end
    end

    it "has the translation in the history, and undoes to it rather than to the old column" do
      result = edit(article, title: "Newer", summary: "Longer")
      expect(latest_records.sole["changes"]).to eq("title" => %w[Fresh Newer], "summary" => %w[Short Longer])

      expect(take_back(result)).to have_applied(1)
      expect(article.reload).to have_attributes(title: "Fresh", summary: "Short", title_fr: "Frais")
    end

    it "does not undo over someone else's translation" do
      result = edit(article, summary: "Longer")
      article.reload.update!(summary: "Theirs")

      expect(plan_undo(result)).to have_problems([:conflict, /summary/])
    end

    it("takes back what it gave") { [expect_current_values_to_change_nothing(article), expect_read_values_to_change_nothing(article)] }

    it "creates" do
      expect(expect_parity(Article, { title: "New", summary: "Brief" })).to include("created" => match_array(%w[title summary]))
    end
  end

  context "with locale accessors" do
    before { article_form(:code, :title_en, :title_fr, :summary_fr) }

    it "writes one locale and keeps the other" do
      expect(expect_parity(article, { title_fr: "Neuf" }))
        .to include("updated" => %w[title_fr], "changes" => include("title_fr" => %w[Frais Neuf]))
      expect(article.reload).to have_attributes(title_en: "Fresh", title_fr: "Neuf", summary_fr: nil)
    end

    it "undoes one locale, and keeps someone else's edit of the other" do
      result = edit(article, title_fr: "Neuf", summary_fr: "Bref")
      article.reload.update!(title_en: "Theirs")

      expect(take_back(result)).to have_applied(1)
      expect(article.reload).to have_attributes(title_en: "Theirs", title_fr: "Frais", summary_fr: nil)
    end

    it("clears a translation") { expect(expect_parity(article, { title_fr: nil })["changes"]).to include("title_fr" => ["Frais", nil]) }

    it("takes back what it gave") { expect_current_values_to_change_nothing(article) }

    it("creates") { expect_parity(Article, { title_en: "New", title_fr: "Neuf" }) }
  end
end
