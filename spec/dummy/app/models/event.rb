# frozen_string_literal: true

class Event < ApplicationRecord
  belongs_to :team
  belongs_to :sponsor, polymorphic: true, optional: true
  has_one :venue, dependent: :destroy
  has_many :activities, -> { order(:position, :id) }, dependent: :destroy, inverse_of: :event
  has_and_belongs_to_many :skills
  has_and_belongs_to_many :volunteers
  has_one_attached :poster
  has_many_attached :photos
  has_rich_text :description

  accepts_nested_attributes_for :activities, allow_destroy: true
  accepts_nested_attributes_for :venue, reject_if: :all_blank

  enum :kind, %i[fundraiser open_day training]
  # MariaDB keeps JSON in a text column, which Rails does not recognize.
  attribute :settings, :json
  store_accessor :settings, :theme

  validates :title, presence: true, length: { maximum: 80 }
  validates :capacity, numericality: { greater_than: 0 }, allow_nil: true
end
