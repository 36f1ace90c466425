# frozen_string_literal: true

module Parity
  # Where a write's reply is untrue. What a field holds is what the form draws for it, and its column if it has one.
  class Reply
    def initialize(result, attributes)
      @result = result
      @given = attributes
    end

    # Each of `forms` and `rows` is a pair, from before and after.
    def update_problems(forms, rows)
      fields = forms.flat_map(&:visible_fields) | @given.keys
      changed = differing(*forms.map(&:fields)) | differing(*rows)
      moved = plain(changed & fields)
      still = plain((fields | rows.first.keys) - changed)
      { "changed, but is not in changes" => moved - listed("changes"),
        "changed unasked, but is not in also_changed" => moved - plain(@given.keys) - listed("also_changed"),
        "changed, but is under not_saved" => moved & listed("not_saved"),
        "is under updated, but did not change" => still & listed("updated"),
        "is in changes, but did not change" => still & listed("changes") }.then { |found| sentences(found) }
    end

    def create_problems(form)
      empty = form.fields.select { |name, pairs| pairs.all? { |_, value| value.blank? } && @given[name].is_a?(String) }
      sentences("is under created, but holds nothing" => empty.keys.select { @given[_1].present? } & listed("created"))
    end

    private

    def differing(before, after) = (before.keys | after.keys).reject { |name| before[name] == after[name] }

    def listed(key) = plain(@result[key].is_a?(Hash) ? @result[key].keys : @result[key].to_a)

    # A reply may name children by their association or their param, and may go on into a path.
    def plain(names) = names.map { |name| name[/\A\w+/].delete_suffix("_attributes") }.uniq

    def sentences(found) = found.flat_map { |text, names| names.map { |name| "#{name} #{text}" } }
  end
end
