# frozen_string_literal: true

RSpec.describe "A cell that holds only a control" do
  let!(:posts) { [true, false].map { |published| create_post(published:) } }

  def displayed(&cell)
    on_notes do
      # It reads a second attribute, or it would only repeat the first.
      index { column("Live") { |post| cell.call(post.title && post.published).html_safe } }
      show { attributes_table_for(resource) { row("Live") { |post| cell.call(post.published).html_safe } } }
    end
    queried("Note", :display, order: "id_asc").pluck("Live")
  end

  {
    "a checkbox" => ->(on) { %(<input type="hidden" value="0"><input type="checkbox" value="1" #{"checked" if on}>) },
    "a checkbox in a switch" => lambda { |on|
      %(<label class="switch" data-url="/"><input type="checkbox" #{"checked" if on}><span class="slider"></span></label>)
    },
    "an ARIA switch" => ->(on) { %(<button role="switch" aria-checked="#{on}"><span></span></button>) },
    "a switch that a script works" => lambda { |on|
      %(<div class="toggle-bool-switches-container"><span><span class="toggle-bool-switch#{" on" if on}"
          data-field="published" data-value="#{on}"></span></span></div>)
    },
    "a switch with only a class for its state" => ->(on) { %(<span class="ui-switch#{" on" if on}" data-url="/"></span>) }
  }.each do |kind, markup|
    it "reads as the state of #{kind}" do
      expect(displayed(&markup)).to eq(%w[Yes No])
      expect(posts.map { |post| show("Note", id: post.id, text: true)["text"] }).to match([/Live \| \[x\]/, /Live \| \[ \]/])
    end
  end

  it "keeps its words, if it has any" do
    expect(displayed { |on| %(<input type="checkbox" #{"checked" if on}> Pinned) }).to eq(%w[Pinned Pinned])
  end

  it "says nothing for an icon, a menu's toggle or a control that is not shown" do
    markup = %(<i class="icon-switch"></i><a class="dropdown-toggle" data-toggle="dropdown"></a><input type="checkbox" checked hidden>)

    expect(displayed { markup }).to eq(["", ""])
  end
end
