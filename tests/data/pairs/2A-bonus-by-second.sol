// The bonus depends on the timestamp's last digits through a clock helper; the fix uses the deposit's size and only logs the time.
pragma solidity ^0.8.6;

abstract contract Clock {
    function _now() internal view returns (uint256) {
        return block.timestamp;
    }
}

contract LoyaltyPool is Clock {
    mapping(address => uint256) public points;
    address payable public immutable shop = payable(msg.sender);
    event Purchased(address indexed who, uint256 points, uint256 at);
    function purchase() external payable {
        uint256 earned = msg.value * _multiplier();
        points[msg.sender] += earned;
        emit Purchased(msg.sender, earned, _now());
        shop.transfer(msg.value);
    }
    function _multiplier() private view returns (uint256) {
        if (_now() % 60 < 12) return 10; //-
        if (msg.value >= 5 ether) return 10; //+
        return 1;
    }
}
