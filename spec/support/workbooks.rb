# frozen_string_literal: true

require "zip"

# Writes small XLSX files. A cell is a text, a number, nil, or the XML after `<c r="…"`.
module Workbooks
  Raw = Struct.new(:xml)
  FORMATS = ["yyyy\\-mm\\-dd hh:mm:ss", "h:mm", "00000", "0.00 &quot;days&quot;"].freeze
  STYLES = { date: 1, moment: 2, time: 3, postcode: 4, days: 5 }.freeze
  SCHEMAS = "http://schemas.openxmlformats.org"
  MAIN = %(xmlns="#{SCHEMAS}/spreadsheetml/2006/main" xmlns:r="#{SCHEMAS}/officeDocument/2006/relationships").freeze

  def raw_cell(xml) = Raw.new(xml)

  def styled(number, style) = raw_cell(%( s="#{STYLES.fetch(style)}"><v>#{number}</v>))

  # `sheets` are the rows of each, by its name. One whose name ends in "!" is hidden.
  def xlsx(sheets, from1904: false, merges: [], parts: {})
    strings = []
    pages = sheets.values.each_with_index.to_h do |rows, index|
      ["xl/worksheets/sheet#{index + 1}.xml", worksheet_xml(rows, strings, merges)]
    end
    shared = strings.map { |text| %(<si><t xml:space="preserve">#{ERB::Util.h(text)}</t></si>) }.join
    zip(**workbook_parts(sheets.keys, from1904), **pages, "xl/sharedStrings.xml" => "<sst #{MAIN}>#{shared}</sst>", **parts)
  end

  def zip(**parts)
    Zip::OutputStream.write_buffer(StringIO.new("".b)) do |stream|
      parts.each do |name, content|
        stream.put_next_entry(name)
        stream.write(content)
      end
    end.string
  end

  private

  def workbook_parts(names, from1904)
    sheets = names.each_with_index.map do |name, index|
      %(<sheet name="#{name}" sheetId="#{index + 1}" r:id="r#{index}"#{' state="hidden"' if name.end_with?("!")}/>)
    end
    type = "#{SCHEMAS}/officeDocument/2006/relationships/worksheet"
    links = names.each_index.map { |index| %(<Relationship Id="r#{index}" Type="#{type}" Target="worksheets/sheet#{index + 1}.xml"/>) }
    formats = FORMATS.each_with_index.map { |code, index| %(<numFmt numFmtId="#{164 + index}" formatCode="#{code}"/>) }.join
    styles = [0, 14, 164, 165, 166, 167].map { |id| %(<xf numFmtId="#{id}"/>) }.join
    { "xl/workbook.xml" => %(<workbook #{MAIN}><workbookPr date1904="#{from1904}"/><sheets>#{sheets.join}</sheets></workbook>),
      "xl/_rels/workbook.xml.rels" => %(<Relationships xmlns="#{SCHEMAS}/package/2006/relationships">#{links.join}</Relationships>),
      "xl/styles.xml" => "<styleSheet #{MAIN}><numFmts>#{formats}</numFmts><cellXfs>#{styles}</cellXfs></styleSheet>" }
  end

  def worksheet_xml(rows, strings, merges)
    lines = rows.each.with_index(1).map do |cells, line|
      drawn = cells.zip("A".."ZZ").map { |cell, letter| %(<c r="#{letter}#{line}"#{cell_xml(cell, strings)}</c>) if cell }
      %(<row r="#{line}">#{drawn.join}</row>)
    end
    merged = merges.map { |range| %(<mergeCell ref="#{range}"/>) }.join
    "<worksheet #{MAIN}><sheetData>#{lines.join}</sheetData><mergeCells>#{merged}</mergeCells></worksheet>"
  end

  def cell_xml(cell, strings)
    case cell
    when Raw then cell.xml
    when String then %( t="s"><v>#{strings.index(cell) || (strings.push(cell).size - 1)}</v>)
    else "><v>#{cell}</v>"
    end
  end
end
