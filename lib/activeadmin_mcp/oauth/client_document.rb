# frozen_string_literal: true

require "ssrf_filter"

module ActiveadminMcp
  module Oauth
    # A client whose `client_id` is the address of its own metadata.
    module ClientDocument
      ADDRESS = %r{\Ahttps://[a-z0-9.-]+(:\d+)?(?!.*/\.\.?(/|\?|\z))/[!-~&&[^#]]+\z}i
      LONGEST_ADDRESS = 255
      MOST_BYTES = 5 * 1024
      SECONDS = 5
      CACHED_SECONDS = 10 * 60

      #: (String) -> bool
      def self.at?(client_id) = client_id.size <= LONGEST_ADDRESS && ADDRESS.match?(client_id)

      # The client is not saved. Only a sound document is cached.
      #: (String) -> Client
      def self.client(url)
        key = "activeadmin_mcp/client/#{Digest::SHA256.hexdigest(url)}"
        body = Rails.cache.fetch(key, expires_in: CACHED_SECONDS) do
          download(url).tap { |text| Clients.read(text, url) }
        end
        Clients.read(body, url)
      end

      #: (String) -> String
      def self.download(url)
        body = String.new
        options = { scheme_whitelist: %w[https], max_redirects: 0, headers: { "Accept" => "application/json" } }
        Timeout.timeout(SECONDS) { SsrfFilter.get(url, options) { |response| read(response, body) } }
        body
      rescue StandardError => e
        # Which failure it was would tell of the server's own network.
        raise e.is_a?(Error) ? e : unusable("could not be fetched from a public address within #{SECONDS} seconds")
      end

      #: (untyped, String) -> void
      def self.read(response, body)
        raise unusable("was answered with HTTP #{response.code}") unless response.code == "200"

        response.read_body do |chunk|
          raise unusable("is larger than #{MOST_BYTES} bytes") if (body << chunk.b).bytesize > MOST_BYTES
        end
      end

      #: (String) -> Error
      def self.unusable(why) = Error.new("invalid_client", "The client's metadata document #{why}.")

      private_class_method :download, :read, :unusable
    end
  end
end
