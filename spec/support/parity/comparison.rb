# frozen_string_literal: true

module Parity
  # Where a tool's save differs from the browser's, other than by keeping what the browser damaged.
  class Comparison
    ABSENT = :absent

    # `spared` names tables and "table.column"s that only the app can tell are damaged, such as merged tags. The tool
    # must leave those as they were.
    def initialize(start:, browser:, tool:, edit:, checkboxes: [], spared: [])
      @snapshots = [start, browser, tool]
      @edit = edit
      @checkboxes = checkboxes
      @spared = spared
    end

    def problems
      @snapshots.first.tables.keys.flat_map do |table|
        all = @snapshots.map { |snapshot| snapshot.rows(table) }
        all.flat_map(&:keys).uniq.flat_map { |key| in_row(table, key, *all.pluck(key)) }
      end
    end

    private

    def in_row(table, key, start, browser, tool)
      spared = @spared.include?(table)
      return in_columns(table, key, start, browser, tool) if !spared && browser && tool

      expected = spared ? start : browser
      tool == expected ? [] : [problem("#{table}[#{key}]", start, browser, tool)]
    end

    def in_columns(table, key, start, browser, tool)
      named = @edit.named(table, key, saved: !start.nil?)
      compared(start, browser, tool).filter_map do |column|
        values = [start&.[](column), browser[column], tool[column]]
        fine = @spared.include?("#{table}.#{column}") ? values.last == values.first : agree?(named, column, *values)
        problem("#{table}[#{key}].#{column}", *values) unless fine
      end
    end

    # A row that the browser only damaged is stamped for it.
    def compared(start, browser, tool)
      rest = browser.keys - %w[updated_at lock_version]
      tool == start && browser.slice(*rest) != start.slice(*rest) ? rest : browser.keys
    end

    def agree?(named, name, start, browser, tool)
      return true if tool == browser || Damage.padded?(tool, browser)
      return keys_agree?(named, object(start) || {}, object(browser), object(tool)) if object(browser) && object(tool)
      return named[name].nil? && tool.nil? && browser == "" if named.key?(name)

      tool == start && damaged?(name, start, browser)
    end

    def damaged?(name, was, now) = Damage.between?(was, now) || (@checkboxes.include?(name) && Damage.unticked?(was, now))

    def keys_agree?(named, start, browser, tool)
      (browser.keys | tool.keys).all? do |key|
        was, theirs, ours = [start, browser, tool].map { |one| one.fetch(key, ABSENT) }
        next agree?(named, key, was, theirs, ours) || (named[key] == ours && Damage.retyped?(ours, theirs)) if named.key?(key)
        next ours == was if theirs == ABSENT
        next was == ABSENT && damaged?(key, nil, theirs) if ours == ABSENT

        agree?(named, key, was, theirs, ours)
      end
    end

    def object(value)
      return value if value.is_a?(Hash)

      JSON.parse(value) if value.is_a?(String) && value.match?(/\A\{(\}|"[^"]*":)/)
    end

    def problem(place, start, browser, tool)
      "#{place} was #{start.inspect}; the browser stored #{browser.inspect}, and the tool #{tool.inspect}"
    end
  end
end
