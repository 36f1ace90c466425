# frozen_string_literal: true

module ActiveadminMcp
  module Wording
    # An approval as the text of a client's own dialog.
    class ApprovalQuestion
      # @rbs @approval: untyped
      # @rbs @names: bool

      # More than this is for the approval page, where it can be read.
      MOST_CHARACTERS = 4000

      #: (untyped, names: bool) -> void
      def initialize(approval, names:)
        @approval = approval
        @names = names
      end

      # Nil if it is too long.
      #: () -> Hash[Symbol, String]?
      def to_h
        # Quoted, so that a line break in a value cannot pass for another argument.
        arguments = ArgumentList.rows(@approval.arguments).map { |path, text| "#{path.squish}: #{JSON.generate(text)}" }
        message = ["#{@approval.description} (#{@approval.tool})", *records, *arguments, *preview].join("\n")
        { message:, label: Wording.t("approval.approve") } if message.size <= MOST_CHARACTERS
      end

      private

      #: () -> Array[String]
      def preview
        result = @approval.preview or return []
        parts = PreviewList.new(result).to_h.map do |heading, lines|
          "#{heading}: #{lines.map { |line| JSON.generate(ArgumentList.visible(line)) }.join(", ")}"
        end
        ["#{Wording.t("preview.title")}:", *parts]
      end

      #: () -> Array[String]
      def records
        names = @approval.names
        return [] if names.empty? || !@names

        ["#{Wording.t("approval.records")}: #{ArgumentList.visible(names.join(", "))}"]
      end
    end
  end
end
