# frozen_string_literal: true

ActiveAdmin.register Event do
  mcp description: "Open days, fundraisers and training", destroy: true

  # Wider than the form, as it often is.
  permit_params do
    [:team_id, :title, :reference, :source, :summary, :description, :kind, :capacity, :fee, :starts_at, :closes_on,
     :doors_open_at, :indoors, :theme, :door_secret, :poster, :sponsor_type, :sponsor_id, :created_at,
     *(:approved if current_admin_user.admin?),
     { skill_ids: [], volunteer_ids: [], photos: [], venue_attributes: %i[id name postcode],
       activities_attributes: [:id, :title, :minutes, :position, :_destroy, { supplies_attributes: %i[id name quantity _destroy] }] }]
  end

  filter :title

  index do
    id_column
    column :title
    column :kind
    column :starts_at
    actions
  end

  csv { column :title }

  show do
    attributes_table_for(resource) do
      rows :title, :team, :kind, :starts_at, :approved
      row("Activities") { |event| event.activities.map(&:title).to_sentence }
    end
    active_admin_comments_for(resource)
  end

  form html: { multipart: true } do |f|
    f.semantic_errors
    f.inputs "Details" do
      f.input :team, collection: Team.accessible_by(controller.send(:current_ability), :read).order(:name)
      f.input :title, hint: "As it appears on the poster"
      f.input :reference, input_html: { disabled: f.object.persisted? }
      f.input :source, as: :hidden, input_html: { value: f.object.source || "back office" }
      f.input :summary, input_html: { rows: 3 }
      f.input :kind, include_blank: false
      f.input :capacity
      f.input :fee
      f.input :indoors
      f.input :approved if current_admin_user.admin?
      f.input :theme, as: :radio, collection: %w[light dark]
      f.input :door_secret
    end
    f.inputs "When" do
      f.input :starts_at, as: :datetime_select, start_year: 2025, end_year: 2035
      f.input :closes_on, as: :date_picker
      f.input :doors_open_at, as: :time_select
    end
    f.inputs "Who" do
      f.input :skills, as: :check_boxes
      f.input :volunteers, collection: Volunteer.accessible_by(controller.send(:current_ability), :read).order(:name)
      f.input :sponsor_type, as: :select, collection: %w[Team Volunteer]
      f.input :sponsor_id, label: "Sponsor's id"
    end
    f.inputs "Publicity" do
      f.input :poster, as: :file
      f.input :photos, as: :file, input_html: { multiple: true }
      li { f.rich_text_area :description }
      li { check_box_tag(:announce) + label_tag(:announce, "Announce it to volunteers") }
    end
    f.inputs "Venue", for: [:venue, f.object.venue || Venue.new] do |venue|
      venue.input :name
      venue.input :postcode
    end
    f.inputs do
      f.has_many :activities, allow_destroy: true, sortable: :position, sortable_start: 1 do |activity|
        activity.input :title
        activity.input :minutes
        activity.has_many :supplies, allow_destroy: true do |supply|
          supply.input :name
          supply.input :quantity
        end
      end
    end
    f.actions
  end

  before_create { |event| event.reference = event.reference.presence || "EV-#{Event.count + 1}" }
  after_save { |event| AnnounceEventJob.perform_later(event.title) if params[:announce] && event.errors.empty? }
end
