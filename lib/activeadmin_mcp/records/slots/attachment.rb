# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module Slots
      # Active Storage's files, known by their names and sizes.
      class Attachment < Virtual
        #: (untyped, String) -> bool
        def self.holds?(model, name) = !model.try(:reflect_on_attachment, name).nil?

        #: () -> bool
        def stored? = true

        #: () -> bool
        def many? = @model.reflect_on_attachment(name).macro == :has_many_attached

        #: (untyped) -> untyped
        def read(record)
          blobs = Array.wrap(record.public_send(many? ? "#{name}_blobs" : "#{name}_blob"))
          blobs.map { |blob| [blob[:filename], blob.byte_size] }.sort
        end

        #: (untyped) -> untyped
        def expect(files)
          Array.wrap(files).grep(Hash).map { |file| [file["filename"], file["base64"].size * 3 / 4] }.sort
        end

        # The form or the app may add to the files, and not replace them.
        #: (untyped, untyped) -> bool
        def match?(stored, files) = files.blank? ? stored.empty? : (expect(files) - stored).empty?

        #: (untyped, untyped) -> bool
        def keeps?(_stored, _value) = false

        #: () -> untyped
        def default = []
      end
    end
  end
end
