# frozen_string_literal: true

class WarningCategory < ApplicationRecord
end
