// The fee changes without an event; the fix emits one in the helper.
pragma solidity 0.8.39;

contract FeeSchedule {
    address public immutable governor = msg.sender;
    uint256 public feeBps;
    event FeeChanged(address indexed by, uint256 indexed bps); //+
    function setFee(uint256 bps) external {
        require(msg.sender == governor, "caller is not the governor");
        _store(bps);
    }

    function quote(uint256 price) external view returns (uint256) {
        return price * feeBps / 10000;
    }

    function _store(uint256 bps) private {
        require(bps <= 1000, "fee above ten percent");
        feeBps = bps;
        emit FeeChanged(msg.sender, bps); //+
    }
}
