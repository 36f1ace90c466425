# frozen_string_literal: true

module ActiveadminMcp
  module Oauth
    # The ways to a client: by its registration, or from its metadata.
    module Clients
      UNKNOWN = "This client is not registered. Remove the server from it, and add it again."

      # It is not saved. `url` is where the metadata was found, if it is a document.
      #: (String, ?String?) -> Client
      def self.read(body, url = nil)
        read = Core.read_client(body, url)
        raise Error.new(read["error"], read["error_description"]) if read.key?("error")

        Client.new({ name: read["name"], redirect_uris: read["redirect_uris"], identifier: url })
      end

      #: (String) -> Client
      def self.registered(identifier) = Client.find_by(identifier:) || raise(Error.new("invalid_client", UNKNOWN))
    end
  end
end
