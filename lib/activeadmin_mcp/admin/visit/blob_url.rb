# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    # The Active Storage blob that an address leads to. It is found in the database, and the address is never fetched.
    module BlobUrl
      # A service's own address names a blob by its bare key, so that must be one of the `records` in use.
      #: (String, Array[untyped]) -> untyped
      def self.blob(location, records)
        return unless defined?(ActiveStorage::Blob)

        path = Rack::Utils.unescape_path(location.scrub[/[^?#]*/].to_s).scrub
        signed(path) || records.grep(ActiveStorage::Blob).find { |blob| path.end_with?("/#{blob.key}") }
      end

      #: (String) -> untyped
      def self.signed(path)
        routes = %r{#{Regexp.escape(ActiveStorage.routes_prefix)}/(blobs(?:/redirect|/proxy)?|disk)/([^/]+)/}
        kind, message = routes.match(path)&.captures
        return unless message
        return ActiveStorage::Blob.find_signed(message) unless kind == "disk"

        about = ActiveStorage.verifier.verified(message, purpose: :blob_key)
        ActiveStorage::Blob.find_by(key: about.with_indifferent_access[:key]) if about
      end
      private_class_method :signed
    end
  end
end
