# frozen_string_literal: true

class Post < ApplicationRecord
  belongs_to :team, optional: true

  scope :published, -> { where(published: true) }
  scope :unpublished, -> { where(published: false) }
end
