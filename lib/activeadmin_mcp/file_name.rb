# frozen_string_literal: true

module ActiveadminMcp
  # A file's name and media type, made safe for a path and for a header.
  module FileName
    LONGEST = 255
    UNKNOWN_TYPE = "application/octet-stream"
    TYPE = %r{\A[a-z0-9][\w.+-]{0,126}/[a-z0-9][\w.+-]{0,126}\z}
    # Where Chromium sends another type than Rack knows. An app may choose its parser by it.
    BROWSER_TYPES = { ".xml" => "text/xml", ".gz" => "application/gzip", ".7z" => "application/x-7z-compressed",
                      ".jfif" => "image/jpeg", ".wav" => "audio/wav", ".m4a" => "audio/x-m4a", ".ogg" => "audio/ogg",
                      ".flac" => "audio/flac", ".vcf" => "text/vcard", ".md" => "text/markdown",
                      ".epub" => "application/epub+zip" }.freeze

    # Without folders, control characters, or the marks that make "exe.pdf" of "fdp.exe".
    #: (untyped) -> String
    def self.clean(given)
      name = String.new(given.to_s, encoding: Encoding::UTF_8).scrub.split(%r{[/\\]}).last.to_s
      name = name.gsub(/[\p{Cc}\u202A-\u202E\u2066-\u2069]+/, " ").strip
      extension = name[/\.[a-z0-9]{1,16}\z/i].to_s
      name = name.truncate_bytes(LONGEST - extension.size, omission: nil) + extension if name.bytesize > LONGEST
      name.match?(/\A\.{0,2}\z/) ? "file" : name
    end

    #: (untyped) -> String
    def self.clean_type(given)
      type = given.to_s.b[/[^;]*/].to_s.strip.downcase
      TYPE.match?(type) ? type.force_encoding(Encoding::UTF_8) : UNKNOWN_TYPE
    end

    # That of a Content-Disposition. RFC 6266: Rails sends it in ASCII, and again in UTF-8.
    #: (String?) -> String?
    def self.in_header(header)
      given = header.to_s[/filename\*=UTF-8''([^;]+)/i, 1] || header.to_s[/filename="?([^";]+)/i, 1]
      Rack::Utils.unescape_path(given) if given
    end

    # By its extension, as in a browser.
    #: (String, ?String?) -> String
    def self.type_of(name, otherwise = nil)
      extension = File.extname(name).downcase
      BROWSER_TYPES[extension] || Rack::Mime.mime_type(extension, otherwise || UNKNOWN_TYPE)
    end
  end
end
