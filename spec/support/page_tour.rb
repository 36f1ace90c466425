# frozen_string_literal: true

# Everything that one signed-in user's browser gets from one resource. It knows nothing of the gem.
class PageTour
  def initialize(session, paths)
    @session = session
    @paths = paths
  end

  def index_pages
    @index_pages ||= @paths.filter_map { |path| page(path) }.flat_map do |first|
      [first, *first.css("a[href*='scope=']").pluck("href").uniq.filter_map { |tab| page(tab) }]
    end
  end

  def listed_ids = index_pages.flat_map { |page| page.css("tbody tr[id]").map { |row| row["id"][/[^_]+\z/] } }.uniq

  def show_page(record) = @paths.filter_map { |path| page("#{path}/#{record.to_param}") }.first

  # The text of the index, its exports, and the record's own pages.
  def text_for(record)
    edit = @paths.filter_map { |path| page("#{path}/#{record.to_param}/edit") }.first
    inputs = edit&.css("input[value]:not([type=hidden])")&.pluck("value")
    [*index_pages, show_page(record), edit].compact.map { |page| words(page) }.push(*inputs, *exports).join(" ")
  end

  # The label and text of each cell that the index and the show page draw for a record.
  def cells(record)
    rows = index_pages.flat_map { |page| page.css("tbody tr[id$='_#{record.id}']").to_a }
    on_index = rows.flat_map { |row| row.ancestors("table").first.css("thead th").zip(row.css("td")) }
    on_show = show_page(record)&.xpath("//tr[th and td]")&.map { |row| [row.at("th"), row.at("td")] }
    [*on_index, *on_show].map { |pair| pair.map { |node| words(node) } }.reject { |label, _| label.match?(/\A(Toggle.*)?\z/) }
  end

  private

  def exports
    @exports ||= index_pages.flat_map { |page| page.css("a[href*='.csv']").pluck("href") }.uniq.filter_map { |path| body(path) }
  end

  def words(node) = node.xpath(".//text()").map(&:text).join(" ").squish

  def page(path) = (@pages ||= {}).fetch(path) { @pages[path] = body(path)&.then { |html| Nokogiri::HTML5(html) } }

  def body(path)
    @session.get path
    @session.response.body if @session.response.status == 200
  rescue ActionController::RoutingError, ActiveRecord::RecordNotFound
    nil
  end
end
