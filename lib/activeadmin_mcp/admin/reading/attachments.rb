# frozen_string_literal: true

module ActiveadminMcp
  module Admin
    module Reading
      # The Active Storage files of a record that this user may read: those that its show page links to or embeds,
      # and those that `reveal:` or `only:` names.
      class Attachments
        # @rbs @linked: Array[untyped]?
        # @rbs @page: RecordPage
        # @rbs @registration: Registration

        #: (RecordPage) -> void
        def initialize(page)
          @page = page
          @registration = page.opened.registration
        end

        # By name, a blob, or a list of them for `has_many_attached`.
        #: () -> Hash[String, untyped]
        def to_h
          attached = stored.compact_blank
          all = attached.values.flatten
          attached.to_h do |name, blobs|
            readable = Array.wrap(blobs).select { |blob| declared?(name) || linked(all).include?(blob) }
            [name, blobs.is_a?(Array) ? readable : readable.first]
          end.compact_blank
        end

        private

        #: () -> Hash[String, untyped]
        def stored
          record = @page.record
          reflections = record.class.try(:attachment_reflections).to_h
          allowed = reflections.select { |name, _| @page.opened.secrets.rule.allows?(record.class, [name]) }
          allowed.to_h do |name, reflection|
            blobs = ActiveStorage::Attachment.where(record:, name:).includes(:blob).order(:id).map(&:blob)
            [name, reflection.macro == :has_many_attached ? blobs : blobs.last]
          end
        end

        #: (String) -> bool
        def declared?(name) = [*@registration.reveal, *@registration.only].include?(name)

        #: (Array[untyped]) -> Array[untyped]
        def linked(blobs) = @linked ||= @page.addresses.filter_map { |url| BlobUrl.blob(url, blobs) }
      end
    end
  end
end
