# frozen_string_literal: true

module ActiveadminMcp
  module Records
    module FieldStorage
      # Active Storage's files, known by their names and the digests of their content.
      class Attachment < Virtual
        #: (untyped, String) -> bool
        def self.holds?(model, name) = !model.try(:reflect_on_attachment, name).nil?

        # As Active Storage's checksum.
        #: (String) -> String
        def self.digest(content) = OpenSSL::Digest::MD5.base64digest(content)

        #: () -> bool
        def stored? = true

        #: () -> bool
        def many? = @model.reflect_on_attachment(name).macro == :has_many_attached

        #: (untyped) -> untyped
        def read(record) = blobs(record).map { |blob| [blob[:filename], blob.checksum.to_s] }.sort

        #: (untyped) -> Array[String]
        def digests(record) = blobs(record).map(&:checksum)

        #: () -> untyped
        def default = []

        private

        #: (untyped) -> Array[untyped]
        def blobs(record) = Array.wrap(record.public_send(many? ? "#{name}_blobs" : "#{name}_blob"))
      end
    end
  end
end
