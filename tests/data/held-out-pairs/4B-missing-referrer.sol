// The referral cut goes to the zero address when a buyer has no referrer; the fix routes it to the merchant.
pragma solidity 0.8.39;

abstract contract Referrals {
    address payable public immutable merchant = payable(msg.sender);
    mapping(address => address payable) internal sponsor;

    function setSponsor(address payable who) external {
        require(who != address(0) && who != msg.sender, "bad sponsor");
        sponsor[msg.sender] = who;
    }

    function _sponsorOf(address buyer) internal view returns (address payable s) {
        s = sponsor[buyer];
        if (s == address(0)) s = merchant; //+
    }
}

contract CourseShop is Referrals {
    mapping(address => bool) public enrolled;

    function enrol() external payable {
        require(msg.value == 1 ether, "wrong price");
        enrolled[msg.sender] = true;
        _sponsorOf(msg.sender).transfer(0.1 ether);
        merchant.transfer(0.9 ether);
    }
}
