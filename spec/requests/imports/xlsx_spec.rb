# frozen_string_literal: true

RSpec.describe "Importing a workbook" do
  before { kitchen }

  let(:events) { [%w[Title Team], %w[Gala Kitchen]] }

  def import_events(sheets, **options) = import("create", "Event", xlsx(sheets, **options))

  it "reads dates, floats, formulas and padded numbers as the sheet shows them" do
    rows = [["Events & more"], [], ["Title", "Team", "Reference", "Fee", "Capacity", "Closes on", "Starts at", "Doors open at", "Indoors"],
            ["Café <1>", "Kitchen", styled(7, :postcode), styled(0.1 + 0.2, :days), raw_cell("><f>6*7</f><v>42</v>"), styled(47_546, :date),
             styled(47_546.8125, :moment), styled(0.75, :time), raw_cell(' t="b"><v>0</v>')],
            [raw_cell(' t="inlineStr"><is><r><t>Dr</t></r><r><t>ill</t></r><rPh><t>x</t></rPh></is>'), nil, 44_771_234_567,
             raw_cell(' t="str"><f>""</f><v></v>')]]
    expect(apply_plan(import_events({ "Events" => rows }, merges: %w[A1:D1 B4:B5]))).to have_applied(2)

    gala, drill = Event.order(:id)
    expect(gala).to have_attributes(title: "Café <1>", reference: "00007", fee: BigDecimal("0.3"), capacity: 42, indoors: false,
                                    closes_on: Date.new(2030, 3, 4), starts_at: Time.zone.local(2030, 3, 4, 19, 30))
    expect([gala.doors_open_at.hour, drill]).to match([18, have_attributes(title: "Drill", team: kitchen, reference: "44771234567")])
  end

  it "counts days from 1904 where the workbook does" do
    apply_plan(import_events({ "A" => [%w[title team closes_on], ["Gala", "Kitchen", styled(46_084, :date)]] }, from1904: true))

    expect(Event.pluck(:closes_on)).to eq([Date.new(2030, 3, 4)])
  end

  it "has a problem on the row of an error, or of a formula without its result" do
    rows = [%w[title team fee], [], ["A", "Kitchen", raw_cell(' t="e"><f>1/0</f><v>#DIV/0!</v>')],
            ["B", "Kitchen", raw_cell("><f>1+1</f>")], ["C", "Kitchen", 2]]

    expect(import_events({ "A" => rows })).to have_problems_on(3 => /spreadsheet error/, 4 => /formula without its result/)
  end

  it "reads the one visible sheet that is for the form" do
    expect(import_events({ "Notes" => [["Read me"]], "Old!" => events, "Mär &amp; Apr" => events }))
      .to include("count" => 1, "file_note" => 'Only the sheet "Mär & Apr" was read.')
    expect(import_events({ "May" => events, "June" => events })).to fail_with(:invalid_arguments, /"May" and "June"/)
  end

  it "says how to save an archive that is no workbook" do
    [zip("content.xml" => "<a/>"), xlsx({ "A" => events }).first(200), xlsx({ "A" => [[raw_cell(' t="s"><v>9</v>')]] })].each do |file|
      expect(import("create", "Event", file)).to fail_with(:invalid_arguments, /use Save As/)
    end
  end

  it "refuses too many rows, and keeps nothing" do
    limits.plan_items = 2
    expect([import_events({ "A" => events + ([events.last] * 100) }), plans]).to match([fail_with(:too_large, /2 items/), be_empty])
    expect(import_events({ "A" => events + [events.last], "List" => [["x"]] * 100 })).to include("count" => 2)
  end

  it "refuses one that unpacks to more than an upload holds, whatever size it states" do
    limits.upload_bytes = 100_000
    file = xlsx({ "A" => events }, parts: { "xl/theme.xml" => " " * 123_456 })
    expect(import("create", "Event", file)).to fail_with(:too_large, /unpacks to 100000 bytes/)
    # From version 3, rubyzip itself stops at a size that is false.
    expect(import("create", "Event", file.gsub([123_456].pack("V"), [10].pack("V"))))
      .to fail_with(:too_large, /unpacks to/).or fail_with(:invalid_arguments, /use Save As/)

    expect(plans).to be_empty
    expect(import_events({ "A" => events }, parts: { "xl/media/photo.png" => " " * 123_456 })).to include("count" => 1)
  end

  it "refuses one whose shared text would fill the memory" do
    expect(import_events({ "A" => [["x" * 30_000] * 30] * 30 })).to fail_with(:too_large, /too much text/)
  end
end
