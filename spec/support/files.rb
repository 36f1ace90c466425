# frozen_string_literal: true

module Files
  def stored_files = internal(:StoredFile).order(:id)

  def file_chunks = internal(:FileChunk).order(:id)

  def request_upload(filename = "poster.txt", **options) = call("request_upload", { filename: }, options)

  def put_upload(upload, content, type = "application/octet-stream")
    put upload.fetch("upload_url"), params: content, headers: { "Content-Type" => type }
    response.status
  end

  # The argument for a file that has been uploaded.
  def uploaded(content, filename = "poster.txt", **options)
    upload = request_upload(filename, **options)
    expect(put_upload(upload, content)).to eq(200)
    { upload: upload.fetch("upload") }
  end

  # Its content, or else the status. Without a token, it is opened as the browser would.
  def fetch_file(file, token: default_token)
    get file.fetch("url"), headers: { "Authorization" => token && "Bearer #{token}" }.compact
    follow_redirect! if response.redirect?
    response.ok? ? response.body.b : response.status
  end
end

RSpec.configure { |config| config.include Files }
